; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Map = type { ptr, ptr, i32, i32, ptr }
%struct.Town = type { ptr, ptr, ptr, ptr, %struct.anon, i64, i32, [12 x i8] }
%struct.anon = type { i16, i16 }
%struct.Road = type { ptr, ptr, ptr, i32, i32 }

@.str = private unnamed_addr constant [3 x i8] c"km\00", align 1, !dbg !0
@.str.1 = private unnamed_addr constant [8 x i8] c"minutes\00", align 1, !dbg !7
@.str.2 = private unnamed_addr constant [32 x i8] c"network %ld km, %u short trips\0A\00", align 1, !dbg !12
@next_random.state = internal unnamed_addr global i64 88172645463325252, align 8, !dbg !17
@.str.3 = private unnamed_addr constant [13 x i8] c"bdfklmnprstv\00", align 1, !dbg !83
@.str.4 = private unnamed_addr constant [6 x i8] c"aeiou\00", align 1, !dbg !88
@.str.5 = private unnamed_addr constant [24 x i8] c"mean %.1f %s, most %ld:\00", align 1, !dbg !93
@.str.6 = private unnamed_addr constant [4 x i8] c" %s\00", align 1, !dbg !98

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #0 !dbg !123 {
  %1 = alloca %struct.Map, align 8, !DIAssignID !129
    #dbg_assign(i1 poison, !127, !DIExpression(), !129, ptr %1, !DIExpression(), !130)
  call void @llvm.lifetime.start.p0(ptr nonnull %1) #10, !dbg !131
  %2 = getelementptr inbounds nuw i8, ptr %1, i64 16, !dbg !132
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %2, i8 0, i64 16, i1 false), !dbg !132, !DIAssignID !133
    #dbg_assign(i8 0, !127, !DIExpression(), !133, ptr %1, !DIExpression(), !130)
    #dbg_assign(i8 0, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 128), !134, ptr poison, !DIExpression(), !130)
    #dbg_value(ptr %1, !135, !DIExpression(), !150)
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 16, !dbg !152
  store i32 500, ptr %3, align 8, !dbg !153, !tbaa !154, !DIAssignID !159
    #dbg_assign(i32 500, !127, !DIExpression(DW_OP_LLVM_fragment, 128, 32), !159, ptr %3, !DIExpression(), !130)
  %4 = tail call dereferenceable_or_null(32000) ptr @calloc(i64 noundef 500, i64 noundef 64) #11, !dbg !160
  store ptr %4, ptr %1, align 8, !dbg !161, !tbaa !162, !DIAssignID !163
    #dbg_assign(ptr %4, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !163, ptr %1, !DIExpression(), !130)
  %5 = tail call dereferenceable_or_null(64000) ptr @calloc(i64 noundef 2000, i64 noundef 32) #11, !dbg !164
  %6 = getelementptr inbounds nuw i8, ptr %1, i64 8, !dbg !165
  store ptr %5, ptr %6, align 8, !dbg !166, !tbaa !167, !DIAssignID !168
    #dbg_assign(ptr %5, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !168, ptr %6, !DIExpression(), !130)
    #dbg_value(ptr %4, !141, !DIExpression(), !169)
  %7 = load i64, ptr @next_random.state, align 8
  br label %10, !dbg !170

8:                                                ; preds = %69
  %9 = getelementptr inbounds nuw i8, ptr %1, i64 20
    #dbg_value(i32 0, !143, !DIExpression(), !171)
  br label %74, !dbg !172

10:                                               ; preds = %69, %0
  %11 = phi ptr [ %70, %69 ], [ %4, %0 ]
  %12 = phi i64 [ %62, %69 ], [ %7, %0 ]
    #dbg_value(ptr %11, !141, !DIExpression(), !169)
    #dbg_value(i32 1000, !109, !DIExpression(), !173)
  %13 = shl i64 %12, 13, !dbg !177
  %14 = xor i64 %13, %12, !dbg !178
  %15 = lshr i64 %14, 7, !dbg !179
  %16 = xor i64 %15, %14, !dbg !180
  %17 = shl i64 %16, 17, !dbg !181
  %18 = xor i64 %17, %16, !dbg !182
  %19 = urem i64 %18, 1000, !dbg !183
  %20 = trunc nuw nsw i64 %19 to i16, !dbg !184
    #dbg_value(i32 1000, !109, !DIExpression(), !185)
  %21 = shl i64 %18, 13, !dbg !187
  %22 = xor i64 %21, %18, !dbg !188
  %23 = lshr i64 %22, 7, !dbg !189
  %24 = xor i64 %23, %22, !dbg !190
  %25 = shl i64 %24, 17, !dbg !191
  %26 = xor i64 %25, %24, !dbg !192
  %27 = urem i64 %26, 1000, !dbg !193
  %28 = trunc nuw nsw i64 %27 to i16, !dbg !194
  store ptr %1, ptr %11, align 8, !dbg !195, !tbaa !196
  %29 = getelementptr inbounds nuw i8, ptr %11, i64 8, !dbg !195
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %29, i8 0, i64 24, i1 false), !dbg !195
  %30 = getelementptr inbounds nuw i8, ptr %11, i64 32, !dbg !195
  store i16 %20, ptr %30, align 8, !dbg !195, !tbaa !198
  %31 = getelementptr inbounds nuw i8, ptr %11, i64 34, !dbg !195
  store i16 %28, ptr %31, align 2, !dbg !195, !tbaa !198
  %32 = getelementptr inbounds nuw i8, ptr %11, i64 36, !dbg !195
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(28) %32, i8 0, i64 28, i1 false), !dbg !195
  %33 = getelementptr inbounds nuw i8, ptr %11, i64 52, !dbg !200
    #dbg_value(ptr %33, !201, !DIExpression(), !209)
    #dbg_value(i32 3, !109, !DIExpression(), !211)
  %34 = shl i64 %26, 13, !dbg !213
  %35 = xor i64 %34, %26, !dbg !214
  %36 = lshr i64 %35, 7, !dbg !215
  %37 = xor i64 %36, %35, !dbg !216
  %38 = shl i64 %37, 17, !dbg !217
  %39 = xor i64 %38, %37, !dbg !218
  %40 = urem i64 %39, 3, !dbg !219
  %41 = trunc nuw nsw i64 %40 to i32, !dbg !220
  %42 = add nuw nsw i32 %41, 2, !dbg !221
    #dbg_value(i32 %42, !207, !DIExpression(), !222)
  br label %43, !dbg !223

43:                                               ; preds = %43, %10
  %44 = phi i32 [ %42, %10 ], [ %67, %43 ]
  %45 = phi ptr [ %33, %10 ], [ %66, %43 ]
  %46 = phi i64 [ %39, %10 ], [ %62, %43 ]
    #dbg_value(i32 %44, !207, !DIExpression(), !222)
    #dbg_value(ptr %45, !201, !DIExpression(), !209)
    #dbg_value(i32 12, !109, !DIExpression(), !224)
  %47 = shl i64 %46, 13, !dbg !228
  %48 = xor i64 %47, %46, !dbg !229
  %49 = lshr i64 %48, 7, !dbg !230
  %50 = xor i64 %49, %48, !dbg !231
  %51 = shl i64 %50, 17, !dbg !232
  %52 = xor i64 %51, %50, !dbg !233
  %53 = urem i64 %52, 12, !dbg !234
  %54 = getelementptr inbounds nuw i8, ptr @.str.3, i64 %53, !dbg !235
  %55 = load i8, ptr %54, align 1, !dbg !236, !tbaa !237
  %56 = getelementptr inbounds nuw i8, ptr %45, i64 1, !dbg !238
    #dbg_value(ptr %56, !201, !DIExpression(), !209)
  store i8 %55, ptr %45, align 1, !dbg !239, !tbaa !237
    #dbg_value(i32 5, !109, !DIExpression(), !240)
  %57 = shl i64 %52, 13, !dbg !242
  %58 = xor i64 %57, %52, !dbg !243
  %59 = lshr i64 %58, 7, !dbg !244
  %60 = xor i64 %59, %58, !dbg !245
  %61 = shl i64 %60, 17, !dbg !246
  %62 = xor i64 %61, %60, !dbg !247
  %63 = urem i64 %62, 5, !dbg !248
  %64 = getelementptr inbounds nuw i8, ptr @.str.4, i64 %63, !dbg !249
  %65 = load i8, ptr %64, align 1, !dbg !250, !tbaa !237
  %66 = getelementptr inbounds nuw i8, ptr %45, i64 2, !dbg !251
    #dbg_value(ptr %66, !201, !DIExpression(), !209)
  store i8 %65, ptr %56, align 1, !dbg !252, !tbaa !237
  %67 = add i32 %44, -1, !dbg !253
    #dbg_value(i32 %67, !207, !DIExpression(), !222)
  %68 = icmp eq i32 %67, 0, !dbg !254
  br i1 %68, label %69, label %43, !dbg !255, !llvm.loop !256

69:                                               ; preds = %43
  %70 = getelementptr inbounds nuw i8, ptr %11, i64 64, !dbg !260
    #dbg_value(ptr %70, !141, !DIExpression(), !169)
  %71 = load ptr, ptr %1, align 8, !dbg !261, !tbaa !162
  %72 = getelementptr inbounds nuw i8, ptr %71, i64 32000, !dbg !262
  %73 = icmp ult ptr %70, %72, !dbg !263
  br i1 %73, label %10, label %8, !dbg !264, !llvm.loop !265

74:                                               ; preds = %97, %8
  %75 = phi i32 [ 0, %8 ], [ %98, %97 ]
  %76 = phi i64 [ %62, %8 ], [ %180, %97 ]
    #dbg_value(i32 %75, !143, !DIExpression(), !171)
  %77 = load ptr, ptr %1, align 8, !dbg !267, !tbaa !162
  %78 = trunc nuw nsw i32 %75 to i16, !dbg !268
  %79 = urem i16 %78, 500, !dbg !268
  %80 = zext nneg i16 %79 to i64, !dbg !269
  %81 = getelementptr inbounds nuw %struct.Town, ptr %77, i64 %80, !dbg !270
    #dbg_value(ptr %81, !145, !DIExpression(), !271)
  %82 = icmp samesign ult i32 %75, 500, !dbg !272
  br i1 %82, label %83, label %87, !dbg !273

83:                                               ; preds = %74
  %84 = add nuw nsw i32 %75, 1, !dbg !274
  %85 = icmp eq i32 %84, 500, !dbg !275
  %86 = select i1 %85, i32 0, i32 %84, !dbg !275
  br label %97, !dbg !276

87:                                               ; preds = %74
    #dbg_value(i32 500, !109, !DIExpression(), !277)
  %88 = shl i64 %76, 13, !dbg !279
  %89 = xor i64 %88, %76, !dbg !280
  %90 = lshr i64 %89, 7, !dbg !281
  %91 = xor i64 %90, %89, !dbg !282
  %92 = shl i64 %91, 17, !dbg !283
  %93 = xor i64 %92, %91, !dbg !284
  %94 = urem i64 %93, 500, !dbg !285
  %95 = trunc nuw nsw i64 %94 to i32, !dbg !286
  %96 = add nuw nsw i32 %75, 1, !dbg !287
  br label %97, !dbg !276

97:                                               ; preds = %87, %83
  %98 = phi i32 [ %96, %87 ], [ %84, %83 ], !dbg !287
  %99 = phi i64 [ %93, %87 ], [ %76, %83 ], !dbg !288
  %100 = phi i32 [ %95, %87 ], [ %86, %83 ], !dbg !276
  %101 = zext nneg i32 %100 to i64, !dbg !288
  %102 = getelementptr inbounds nuw %struct.Town, ptr %77, i64 %101, !dbg !289
    #dbg_value(ptr %102, !148, !DIExpression(), !271)
  %103 = load ptr, ptr %6, align 8, !dbg !290, !tbaa !167
  %104 = load i32, ptr %9, align 4, !dbg !291, !tbaa !292
  %105 = add i32 %104, 1, !dbg !293
  store i32 %105, ptr %9, align 4, !dbg !294, !tbaa !292, !DIAssignID !295
    #dbg_assign(i32 %105, !127, !DIExpression(DW_OP_LLVM_fragment, 160, 32), !295, ptr %9, !DIExpression(), !130)
  %106 = zext i32 %104 to i64, !dbg !296
  %107 = getelementptr inbounds nuw %struct.Road, ptr %103, i64 %106, !dbg !297
    #dbg_value(ptr %107, !149, !DIExpression(), !271)
  %108 = getelementptr inbounds nuw i8, ptr %81, i64 8, !dbg !298
  %109 = load ptr, ptr %108, align 8, !dbg !299, !tbaa !300
    #dbg_value(ptr %81, !304, !DIExpression(), !317)
    #dbg_value(ptr %102, !311, !DIExpression(), !317)
  %110 = getelementptr inbounds nuw i8, ptr %81, i64 32, !dbg !319
  %111 = load i16, ptr %110, align 8, !dbg !320, !tbaa !321
  %112 = sext i16 %111 to i32, !dbg !322
  %113 = getelementptr inbounds nuw i8, ptr %102, i64 32, !dbg !323
  %114 = load i16, ptr %113, align 8, !dbg !324, !tbaa !321
  %115 = sext i16 %114 to i32, !dbg !325
  %116 = sub nsw i32 %112, %115, !dbg !326
    #dbg_value(i32 %116, !312, !DIExpression(), !317)
  %117 = getelementptr inbounds nuw i8, ptr %81, i64 34, !dbg !327
  %118 = load i16, ptr %117, align 2, !dbg !327, !tbaa !328
  %119 = sext i16 %118 to i32, !dbg !329
  %120 = getelementptr inbounds nuw i8, ptr %102, i64 34, !dbg !330
  %121 = load i16, ptr %120, align 2, !dbg !330, !tbaa !328
  %122 = sext i16 %121 to i32, !dbg !331
  %123 = sub nsw i32 %119, %122, !dbg !332
    #dbg_value(i32 %123, !313, !DIExpression(), !317)
    #dbg_value(i32 1000, !314, !DIExpression(), !317)
    #dbg_value(i32 0, !315, !DIExpression(), !333)
  %124 = mul nsw i32 %116, %116
  %125 = mul nsw i32 %123, %123
  %126 = add nuw nsw i32 %125, %124
  %127 = udiv i32 %126, 1000, !dbg !334
  %128 = add nuw nsw i32 %127, 1000, !dbg !336
  %129 = lshr i32 %128, 1, !dbg !337
  %130 = or i32 %129, 1, !dbg !338
    #dbg_value(i32 %130, !314, !DIExpression(), !317)
    #dbg_value(i32 1, !315, !DIExpression(), !333)
  %131 = udiv i32 %126, %130, !dbg !334
  %132 = add nuw nsw i32 %130, %131, !dbg !336
  %133 = lshr i32 %132, 1, !dbg !337
  %134 = or i32 %133, 1, !dbg !339
    #dbg_value(i32 %134, !314, !DIExpression(), !317)
    #dbg_value(i32 2, !315, !DIExpression(), !333)
  %135 = udiv i32 %126, %134, !dbg !334
  %136 = add nuw nsw i32 %134, %135, !dbg !336
  %137 = lshr i32 %136, 1, !dbg !337
  %138 = or i32 %137, 1, !dbg !340
    #dbg_value(i32 %138, !314, !DIExpression(), !317)
    #dbg_value(i32 3, !315, !DIExpression(), !333)
  %139 = udiv i32 %126, %138, !dbg !334
  %140 = add nuw nsw i32 %138, %139, !dbg !336
  %141 = lshr i32 %140, 1, !dbg !337
  %142 = or i32 %141, 1, !dbg !341
    #dbg_value(i32 %142, !314, !DIExpression(), !317)
    #dbg_value(i32 4, !315, !DIExpression(), !333)
  %143 = udiv i32 %126, %142, !dbg !334
  %144 = add nuw nsw i32 %142, %143, !dbg !336
  %145 = lshr i32 %144, 1, !dbg !337
  %146 = or i32 %145, 1, !dbg !342
    #dbg_value(i32 %146, !314, !DIExpression(), !317)
    #dbg_value(i32 5, !315, !DIExpression(), !333)
  %147 = udiv i32 %126, %146, !dbg !334
  %148 = add nuw nsw i32 %146, %147, !dbg !336
  %149 = lshr i32 %148, 1, !dbg !337
  %150 = or i32 %149, 1, !dbg !343
    #dbg_value(i32 %150, !314, !DIExpression(), !317)
    #dbg_value(i32 6, !315, !DIExpression(), !333)
  %151 = udiv i32 %126, %150, !dbg !334
  %152 = add nuw nsw i32 %150, %151, !dbg !336
  %153 = lshr i32 %152, 1, !dbg !337
  %154 = or i32 %153, 1, !dbg !344
    #dbg_value(i32 %154, !314, !DIExpression(), !317)
    #dbg_value(i32 7, !315, !DIExpression(), !333)
  %155 = udiv i32 %126, %154, !dbg !334
  %156 = add nuw nsw i32 %154, %155, !dbg !336
  %157 = lshr i32 %156, 1, !dbg !337
  %158 = or i32 %157, 1, !dbg !345
    #dbg_value(i32 %158, !314, !DIExpression(), !317)
    #dbg_value(i32 8, !315, !DIExpression(), !333)
  %159 = udiv i32 %126, %158, !dbg !334
  %160 = add nuw nsw i32 %158, %159, !dbg !336
  %161 = lshr i32 %160, 1, !dbg !337
  %162 = or i32 %161, 1, !dbg !346
    #dbg_value(i32 %162, !314, !DIExpression(), !317)
    #dbg_value(i32 9, !315, !DIExpression(), !333)
  %163 = udiv i32 %126, %162, !dbg !334
  %164 = add nuw nsw i32 %162, %163, !dbg !336
  %165 = lshr i32 %164, 1, !dbg !337
  %166 = or i32 %165, 1, !dbg !347
    #dbg_value(i32 %166, !314, !DIExpression(), !317)
    #dbg_value(i32 10, !315, !DIExpression(), !333)
  %167 = udiv i32 %126, %166, !dbg !334
  %168 = add nuw nsw i32 %166, %167, !dbg !336
  %169 = lshr i32 %168, 1, !dbg !337
  %170 = or i32 %169, 1, !dbg !348
    #dbg_value(i32 %170, !314, !DIExpression(), !317)
    #dbg_value(i32 11, !315, !DIExpression(), !333)
  %171 = udiv i32 %126, %170, !dbg !334
  %172 = add nuw nsw i32 %170, %171, !dbg !336
  %173 = lshr i32 %172, 1, !dbg !337
  %174 = or i32 %173, 1, !dbg !349
    #dbg_value(i32 %174, !314, !DIExpression(), !317)
    #dbg_value(i32 12, !315, !DIExpression(), !333)
    #dbg_value(i32 5, !109, !DIExpression(), !350)
  %175 = shl i64 %99, 13, !dbg !352
  %176 = xor i64 %175, %99, !dbg !353
  %177 = lshr i64 %176, 7, !dbg !354
  %178 = xor i64 %177, %176, !dbg !355
  %179 = shl i64 %178, 17, !dbg !356
  %180 = xor i64 %179, %178, !dbg !357
  %181 = urem i64 %180, 5, !dbg !358
  %182 = trunc nuw nsw i64 %181 to i32, !dbg !359
  store ptr %81, ptr %107, align 8, !dbg !360, !tbaa !361
  %183 = getelementptr inbounds nuw i8, ptr %107, i64 8, !dbg !360
  store ptr %102, ptr %183, align 8, !dbg !360, !tbaa !361
  %184 = getelementptr inbounds nuw i8, ptr %107, i64 16, !dbg !360
  store ptr %109, ptr %184, align 8, !dbg !360, !tbaa !362
  %185 = getelementptr inbounds nuw i8, ptr %107, i64 24, !dbg !360
  store i32 %174, ptr %185, align 8, !dbg !360, !tbaa !119
  %186 = getelementptr inbounds nuw i8, ptr %107, i64 28, !dbg !360
  store i32 %182, ptr %186, align 4, !dbg !360, !tbaa !119
  store ptr %107, ptr %108, align 8, !dbg !363, !tbaa !300
    #dbg_value(i32 %98, !143, !DIExpression(), !171)
  %187 = icmp eq i32 %98, 2000, !dbg !364
  br i1 %187, label %188, label %74, !dbg !365, !llvm.loop !366

188:                                              ; preds = %97
  store i64 %180, ptr @next_random.state, align 8, !dbg !369, !tbaa !371
    #dbg_value(ptr %1, !372, !DIExpression(), !388)
    #dbg_value(ptr @.str, !379, !DIExpression(), !388)
    #dbg_value(ptr @by_length, !380, !DIExpression(), !388)
  %189 = getelementptr inbounds nuw i8, ptr %1, i64 24, !dbg !390
  store ptr @by_length, ptr %189, align 8, !dbg !391, !tbaa !392, !DIAssignID !393
    #dbg_assign(ptr @by_length, !127, !DIExpression(DW_OP_LLVM_fragment, 192, 64), !393, ptr %189, !DIExpression(), !130)
  %190 = load ptr, ptr %1, align 8, !dbg !394, !tbaa !162
  call void @find_routes(ptr noundef %190) #10, !dbg !395
  %191 = load ptr, ptr %1, align 8, !dbg !396, !tbaa !162
    #dbg_value(ptr %191, !381, !DIExpression(), !388)
    #dbg_value(double 0.000000e+00, !382, !DIExpression(), !388)
    #dbg_value(ptr %191, !384, !DIExpression(), !397)
  %192 = load i32, ptr %3, align 8, !tbaa !154
  %193 = zext i32 %192 to i64
  %194 = shl nuw nsw i64 %193, 6
  %195 = getelementptr inbounds nuw i8, ptr %191, i64 %194
  %196 = icmp eq i32 %192, 0, !dbg !398
  br i1 %196, label %197, label %205, !dbg !400

197:                                              ; preds = %205, %188
  %198 = phi ptr [ %191, %188 ], [ %216, %205 ], !dbg !388
  %199 = phi double [ 0.000000e+00, %188 ], [ %212, %205 ], !dbg !388
  %200 = uitofp i32 %192 to double, !dbg !401
  %201 = fdiv double %199, %200, !dbg !402
  %202 = getelementptr inbounds nuw i8, ptr %198, i64 40, !dbg !403
  %203 = load i64, ptr %202, align 8, !dbg !403, !tbaa !404
  %204 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.5, double noundef %201, ptr noundef nonnull @.str, i64 noundef %203), !dbg !405
    #dbg_value(ptr %198, !386, !DIExpression(), !406)
  br label %219, !dbg !407

205:                                              ; preds = %188, %205
  %206 = phi ptr [ %217, %205 ], [ %191, %188 ]
  %207 = phi double [ %212, %205 ], [ 0.000000e+00, %188 ]
  %208 = phi ptr [ %216, %205 ], [ %191, %188 ]
    #dbg_value(ptr %206, !384, !DIExpression(), !397)
    #dbg_value(double %207, !382, !DIExpression(), !388)
    #dbg_value(ptr %208, !381, !DIExpression(), !388)
  %209 = getelementptr inbounds nuw i8, ptr %206, i64 40, !dbg !408
  %210 = load i64, ptr %209, align 8, !dbg !408, !tbaa !404
  %211 = sitofp i64 %210 to double, !dbg !410
  %212 = fadd double %207, %211, !dbg !411
    #dbg_value(double %212, !382, !DIExpression(), !388)
  %213 = getelementptr inbounds nuw i8, ptr %208, i64 40, !dbg !412
  %214 = load i64, ptr %213, align 8, !dbg !412, !tbaa !404
  %215 = icmp sgt i64 %210, %214, !dbg !414
  %216 = select i1 %215, ptr %206, ptr %208, !dbg !415
    #dbg_value(ptr %216, !381, !DIExpression(), !388)
  %217 = getelementptr inbounds nuw i8, ptr %206, i64 64, !dbg !416
    #dbg_value(ptr %217, !384, !DIExpression(), !397)
  %218 = icmp ult ptr %217, %195, !dbg !417
  br i1 %218, label %205, label %197, !dbg !418, !llvm.loop !419

219:                                              ; preds = %219, %197
  %220 = phi ptr [ %224, %219 ], [ %198, %197 ]
    #dbg_value(ptr %220, !386, !DIExpression(), !406)
  %221 = getelementptr inbounds nuw i8, ptr %220, i64 52, !dbg !422
  %222 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.6, ptr noundef nonnull %221), !dbg !424
  %223 = getelementptr inbounds nuw i8, ptr %220, i64 16, !dbg !425
  %224 = load ptr, ptr %223, align 8, !dbg !426, !tbaa !427
    #dbg_value(ptr %224, !386, !DIExpression(), !406)
  %225 = icmp eq ptr %224, null, !dbg !428
  br i1 %225, label %226, label %219, !dbg !429, !llvm.loop !430

226:                                              ; preds = %219
  %227 = call i32 @putchar(i32 10), !dbg !432
    #dbg_value(ptr %1, !372, !DIExpression(), !433)
    #dbg_value(ptr @.str.1, !379, !DIExpression(), !433)
    #dbg_value(ptr @by_minutes, !380, !DIExpression(), !433)
  store ptr @by_minutes, ptr %189, align 8, !dbg !435, !tbaa !392, !DIAssignID !436
    #dbg_assign(ptr @by_minutes, !127, !DIExpression(DW_OP_LLVM_fragment, 192, 64), !436, ptr %189, !DIExpression(), !130)
  %228 = load ptr, ptr %1, align 8, !dbg !437, !tbaa !162
  call void @find_routes(ptr noundef %228) #10, !dbg !438
  %229 = load ptr, ptr %1, align 8, !dbg !439, !tbaa !162
    #dbg_value(ptr %229, !381, !DIExpression(), !433)
    #dbg_value(double 0.000000e+00, !382, !DIExpression(), !433)
    #dbg_value(ptr %229, !384, !DIExpression(), !440)
  %230 = load i32, ptr %3, align 8, !tbaa !154
  %231 = zext i32 %230 to i64
  %232 = shl nuw nsw i64 %231, 6
  %233 = getelementptr inbounds nuw i8, ptr %229, i64 %232
  %234 = icmp eq i32 %230, 0, !dbg !441
  br i1 %234, label %235, label %243, !dbg !442

235:                                              ; preds = %243, %226
  %236 = phi ptr [ %229, %226 ], [ %254, %243 ], !dbg !433
  %237 = phi double [ 0.000000e+00, %226 ], [ %250, %243 ], !dbg !433
  %238 = uitofp i32 %230 to double, !dbg !443
  %239 = fdiv double %237, %238, !dbg !444
  %240 = getelementptr inbounds nuw i8, ptr %236, i64 40, !dbg !445
  %241 = load i64, ptr %240, align 8, !dbg !445, !tbaa !404
  %242 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.5, double noundef %239, ptr noundef nonnull @.str.1, i64 noundef %241), !dbg !446
    #dbg_value(ptr %236, !386, !DIExpression(), !447)
  br label %257, !dbg !448

243:                                              ; preds = %226, %243
  %244 = phi ptr [ %255, %243 ], [ %229, %226 ]
  %245 = phi double [ %250, %243 ], [ 0.000000e+00, %226 ]
  %246 = phi ptr [ %254, %243 ], [ %229, %226 ]
    #dbg_value(ptr %244, !384, !DIExpression(), !440)
    #dbg_value(double %245, !382, !DIExpression(), !433)
    #dbg_value(ptr %246, !381, !DIExpression(), !433)
  %247 = getelementptr inbounds nuw i8, ptr %244, i64 40, !dbg !449
  %248 = load i64, ptr %247, align 8, !dbg !449, !tbaa !404
  %249 = sitofp i64 %248 to double, !dbg !450
  %250 = fadd double %245, %249, !dbg !451
    #dbg_value(double %250, !382, !DIExpression(), !433)
  %251 = getelementptr inbounds nuw i8, ptr %246, i64 40, !dbg !452
  %252 = load i64, ptr %251, align 8, !dbg !452, !tbaa !404
  %253 = icmp sgt i64 %248, %252, !dbg !453
  %254 = select i1 %253, ptr %244, ptr %246, !dbg !454
    #dbg_value(ptr %254, !381, !DIExpression(), !433)
  %255 = getelementptr inbounds nuw i8, ptr %244, i64 64, !dbg !455
    #dbg_value(ptr %255, !384, !DIExpression(), !440)
  %256 = icmp ult ptr %255, %233, !dbg !456
  br i1 %256, label %243, label %235, !dbg !457, !llvm.loop !458

257:                                              ; preds = %257, %235
  %258 = phi ptr [ %262, %257 ], [ %236, %235 ]
    #dbg_value(ptr %258, !386, !DIExpression(), !447)
  %259 = getelementptr inbounds nuw i8, ptr %258, i64 52, !dbg !461
  %260 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.6, ptr noundef nonnull %259), !dbg !462
  %261 = getelementptr inbounds nuw i8, ptr %258, i64 16, !dbg !463
  %262 = load ptr, ptr %261, align 8, !dbg !464, !tbaa !427
    #dbg_value(ptr %262, !386, !DIExpression(), !447)
  %263 = icmp eq ptr %262, null, !dbg !465
  br i1 %263, label %264, label %257, !dbg !466, !llvm.loop !467

264:                                              ; preds = %257
  %265 = call i32 @putchar(i32 10), !dbg !469
  %266 = call i64 @shortest_network(ptr noundef nonnull %1) #10, !dbg !470
  %267 = load ptr, ptr %1, align 8, !dbg !471, !tbaa !162
  %268 = call i32 @count_within(ptr noundef %267, i32 noundef 4) #10, !dbg !472
  %269 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.2, i64 noundef %266, i32 noundef %268), !dbg !473
  %270 = load ptr, ptr %6, align 8, !dbg !474, !tbaa !167
  call void @free(ptr noundef %270), !dbg !475
  %271 = load ptr, ptr %1, align 8, !dbg !476, !tbaa !162
  call void @free(ptr noundef %271), !dbg !477
  call void @llvm.lifetime.end.p0(ptr nonnull %1) #10, !dbg !478
  ret i32 0, !dbg !479
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable
define internal range(i64 -2147483648, 2147483648) i64 @by_length(ptr noundef readonly captures(none) %0) #3 !dbg !480 {
    #dbg_value(ptr %0, !482, !DIExpression(), !483)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !484
  %3 = load i32, ptr %2, align 8, !dbg !485, !tbaa !486
  %4 = sext i32 %3 to i64, !dbg !488
  ret i64 %4, !dbg !489
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable
define internal i64 @by_minutes(ptr noundef readonly captures(none) %0) #3 !dbg !490 {
    #dbg_value(ptr %0, !492, !DIExpression(), !493)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 28, !dbg !494
  %3 = load i32, ptr %2, align 4, !dbg !495, !tbaa !496
  switch i32 %3, label %33 [
    i32 0, label %4
    i32 1, label %9
    i32 2, label %15
    i32 3, label %21
    i32 4, label %27
  ], !dbg !497

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !498
  %6 = load i32, ptr %5, align 8, !dbg !498, !tbaa !486
  %7 = shl nsw i32 %6, 1, !dbg !500
  %8 = sext i32 %7 to i64, !dbg !501
  br label %33, !dbg !502

9:                                                ; preds = %1
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !503
  %11 = load i32, ptr %10, align 8, !dbg !503, !tbaa !486
  %12 = mul nsw i32 %11, 6, !dbg !504
  %13 = sdiv i32 %12, 5, !dbg !505
  %14 = sext i32 %13 to i64, !dbg !506
  br label %33, !dbg !507

15:                                               ; preds = %1
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !508
  %17 = load i32, ptr %16, align 8, !dbg !508, !tbaa !486
  %18 = sdiv i32 %17, 2, !dbg !509
  %19 = add nsw i32 %18, 3, !dbg !510
  %20 = sext i32 %19 to i64, !dbg !511
  br label %33, !dbg !512

21:                                               ; preds = %1
  %22 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !513
  %23 = load i32, ptr %22, align 8, !dbg !513, !tbaa !486
  %24 = sitofp i32 %23 to double, !dbg !514
  %25 = tail call double @llvm.fmuladd.f64(double %24, double 3.500000e+00, double 4.500000e+01), !dbg !515
  %26 = fptosi double %25 to i64, !dbg !516
  br label %33, !dbg !517

27:                                               ; preds = %1
  %28 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !518
  %29 = load i32, ptr %28, align 8, !dbg !518, !tbaa !486
  %30 = sdiv i32 %29, -7, !dbg !519
  %31 = add i32 %30, %29, !dbg !520
  %32 = sext i32 %31 to i64, !dbg !521
  br label %33, !dbg !522

33:                                               ; preds = %1, %27, %21, %15, %9, %4
  %34 = phi i64 [ %32, %27 ], [ %8, %4 ], [ %14, %9 ], [ %20, %15 ], [ %26, %21 ], [ 0, %1 ], !dbg !493
  ret i64 %34, !dbg !523
}

; Function Attrs: nofree nounwind
declare !dbg !524 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #4

declare !dbg !527 i64 @shortest_network(ptr noundef) local_unnamed_addr #5

declare !dbg !530 i32 @count_within(ptr noundef, i32 noundef) local_unnamed_addr #5

; Function Attrs: mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare !dbg !533 void @free(ptr allocptr noundef captures(none)) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite)
declare !dbg !537 noalias noundef ptr @calloc(i64 noundef, i64 noundef) local_unnamed_addr #7

declare !dbg !540 void @find_routes(ptr noundef) local_unnamed_addr #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #8

; Function Attrs: nofree nounwind
declare noundef i32 @putchar(i32 noundef) local_unnamed_addr #9

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { nofree nounwind }
attributes #10 = { nounwind }
attributes #11 = { allocsize(0,1) }

!llvm.dbg.cu = !{!23}
!llvm.module.flags = !{!111, !112, !113, !114, !115, !116, !117}
!llvm.ident = !{!118}
!llvm.errno.tbaa = !{!119}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 73, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "main.c", directory: ".", checksumkind: CSK_MD5, checksum: "8393461e74de549dd6d79b3d3046733e")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 24, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 3)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !2, line: 74, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 64, elements: !10)
!10 = !{!11}
!11 = !DISubrange(count: 8)
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(scope: null, file: !2, line: 75, type: !14, isLocal: true, isDefinition: true)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 256, elements: !15)
!15 = !{!16}
!16 = !DISubrange(count: 32)
!17 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!18 = distinct !DIGlobalVariable(name: "state", scope: !19, file: !2, line: 7, type: !110, isLocal: true, isDefinition: true)
!19 = distinct !DISubprogram(name: "next_random", scope: !2, file: !2, line: 6, type: !20, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !108, keyInstructions: true)
!20 = !DISubroutineType(types: !21)
!21 = !{!22, !22}
!22 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!23 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !24, globals: !82, splitDebugInlining: false, nameTableKind: None)
!24 = !{!25, !78}
!25 = !DICompositeType(tag: DW_TAG_enumeration_type, scope: !27, file: !26, line: 9, baseType: !22, size: 32, elements: !72)
!26 = !DIFile(filename: "./graph.h", directory: ".", checksumkind: CSK_MD5, checksum: "5fb685c860c492573e6f3903a18be274")
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Road", file: !26, line: 5, size: 256, elements: !28)
!28 = !{!29, !66, !67, !69, !71}
!29 = !DIDerivedType(tag: DW_TAG_member, name: "from", scope: !27, file: !26, line: 6, baseType: !30, size: 64)
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64)
!31 = !DIDerivedType(tag: DW_TAG_typedef, name: "Town", file: !26, line: 3, baseType: !32)
!32 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Town", file: !26, line: 12, size: 512, elements: !33)
!33 = !{!34, !51, !52, !53, !54, !60, !61, !62}
!34 = !DIDerivedType(tag: DW_TAG_member, name: "map", scope: !32, file: !26, line: 13, baseType: !35, size: 64)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64)
!36 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Map", file: !26, line: 24, size: 256, elements: !37)
!37 = !{!38, !39, !42, !43, !44}
!38 = !DIDerivedType(tag: DW_TAG_member, name: "towns", scope: !36, file: !26, line: 25, baseType: !30, size: 64)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "roads", scope: !36, file: !26, line: 26, baseType: !40, size: 64, offset: 64)
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !41, size: 64)
!41 = !DIDerivedType(tag: DW_TAG_typedef, name: "Road", file: !26, line: 10, baseType: !27)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "town_count", scope: !36, file: !26, line: 27, baseType: !22, size: 32, offset: 128)
!43 = !DIDerivedType(tag: DW_TAG_member, name: "road_count", scope: !36, file: !26, line: 27, baseType: !22, size: 32, offset: 160)
!44 = !DIDerivedType(tag: DW_TAG_member, name: "cost", scope: !36, file: !26, line: 28, baseType: !45, size: 64, offset: 192)
!45 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64)
!46 = !DISubroutineType(types: !47)
!47 = !{!48, !49}
!48 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!49 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 64)
!50 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !41)
!51 = !DIDerivedType(tag: DW_TAG_member, name: "roads", scope: !32, file: !26, line: 14, baseType: !40, size: 64, offset: 64)
!52 = !DIDerivedType(tag: DW_TAG_member, name: "previous", scope: !32, file: !26, line: 15, baseType: !30, size: 64, offset: 128)
!53 = !DIDerivedType(tag: DW_TAG_member, name: "leader", scope: !32, file: !26, line: 15, baseType: !30, size: 64, offset: 192)
!54 = !DIDerivedType(tag: DW_TAG_member, name: "place", scope: !32, file: !26, line: 18, baseType: !55, size: 32, offset: 256)
!55 = distinct !DICompositeType(tag: DW_TAG_structure_type, scope: !32, file: !26, line: 16, size: 32, elements: !56)
!56 = !{!57, !59}
!57 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !55, file: !26, line: 17, baseType: !58, size: 16)
!58 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!59 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !55, file: !26, line: 17, baseType: !58, size: 16, offset: 16)
!60 = !DIDerivedType(tag: DW_TAG_member, name: "distance", scope: !32, file: !26, line: 19, baseType: !48, size: 64, offset: 320)
!61 = !DIDerivedType(tag: DW_TAG_member, name: "slot", scope: !32, file: !26, line: 20, baseType: !22, size: 32, offset: 384)
!62 = !DIDerivedType(tag: DW_TAG_member, name: "name", scope: !32, file: !26, line: 21, baseType: !63, size: 96, offset: 416)
!63 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 96, elements: !64)
!64 = !{!65}
!65 = !DISubrange(count: 12)
!66 = !DIDerivedType(tag: DW_TAG_member, name: "to", scope: !27, file: !26, line: 6, baseType: !30, size: 64, offset: 64)
!67 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !27, file: !26, line: 7, baseType: !68, size: 64, offset: 128)
!68 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!69 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !27, file: !26, line: 8, baseType: !70, size: 32, offset: 192)
!70 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!71 = !DIDerivedType(tag: DW_TAG_member, name: "kind", scope: !27, file: !26, line: 9, baseType: !25, size: 32, offset: 224)
!72 = !{!73, !74, !75, !76, !77}
!73 = !DIEnumerator(name: "LANE", value: 0)
!74 = !DIEnumerator(name: "STREET", value: 1)
!75 = !DIEnumerator(name: "HIGHWAY", value: 2)
!76 = !DIEnumerator(name: "FERRY", value: 3)
!77 = !DIEnumerator(name: "TUNNEL", value: 4)
!78 = !DICompositeType(tag: DW_TAG_enumeration_type, file: !2, line: 4, baseType: !22, size: 32, elements: !79)
!79 = !{!80, !81}
!80 = !DIEnumerator(name: "TOWNS", value: 500)
!81 = !DIEnumerator(name: "ROADS_PER_TOWN", value: 4)
!82 = !{!0, !7, !12, !17, !83, !88, !93, !98, !103}
!83 = !DIGlobalVariableExpression(var: !84, expr: !DIExpression())
!84 = distinct !DIGlobalVariable(scope: null, file: !2, line: 16, type: !85, isLocal: true, isDefinition: true)
!85 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 104, elements: !86)
!86 = !{!87}
!87 = !DISubrange(count: 13)
!88 = !DIGlobalVariableExpression(var: !89, expr: !DIExpression())
!89 = distinct !DIGlobalVariable(scope: null, file: !2, line: 17, type: !90, isLocal: true, isDefinition: true)
!90 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 48, elements: !91)
!91 = !{!92}
!92 = !DISubrange(count: 6)
!93 = !DIGlobalVariableExpression(var: !94, expr: !DIExpression())
!94 = distinct !DIGlobalVariable(scope: null, file: !2, line: 65, type: !95, isLocal: true, isDefinition: true)
!95 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 192, elements: !96)
!96 = !{!97}
!97 = !DISubrange(count: 24)
!98 = !DIGlobalVariableExpression(var: !99, expr: !DIExpression())
!99 = distinct !DIGlobalVariable(scope: null, file: !2, line: 66, type: !100, isLocal: true, isDefinition: true)
!100 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 32, elements: !101)
!101 = !{!102}
!102 = !DISubrange(count: 4)
!103 = !DIGlobalVariableExpression(var: !104, expr: !DIExpression())
!104 = distinct !DIGlobalVariable(scope: null, file: !2, line: 67, type: !105, isLocal: true, isDefinition: true)
!105 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 16, elements: !106)
!106 = !{!107}
!107 = !DISubrange(count: 2)
!108 = !{!109}
!109 = !DILocalVariable(name: "limit", arg: 1, scope: !19, file: !2, line: 6, type: !22)
!110 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!111 = !{i32 7, !"Dwarf Version", i32 5}
!112 = !{i32 2, !"Debug Info Version", i32 3}
!113 = !{i32 1, !"wchar_size", i32 4}
!114 = !{i32 8, !"PIC Level", i32 2}
!115 = !{i32 7, !"PIE Level", i32 2}
!116 = !{i32 7, !"uwtable", i32 2}
!117 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!118 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!119 = !{!120, !120, i64 0}
!120 = !{!"int", !121, i64 0}
!121 = !{!"omnipotent char", !122, i64 0}
!122 = !{!"Simple C/C++ TBAA"}
!123 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 70, type: !124, scopeLine: 70, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !126, keyInstructions: true)
!124 = !DISubroutineType(types: !125)
!125 = !{!70}
!126 = !{!127}
!127 = !DILocalVariable(name: "map", scope: !123, file: !2, line: 71, type: !128)
!128 = !DIDerivedType(tag: DW_TAG_typedef, name: "Map", file: !26, line: 29, baseType: !36)
!129 = distinct !DIAssignID()
!130 = !DILocation(line: 0, scope: !123)
!131 = !DILocation(line: 71, column: 3, scope: !123)
!132 = !DILocation(line: 71, column: 7, scope: !123, atomGroup: 1, atomRank: 1)
!133 = distinct !DIAssignID()
!134 = distinct !DIAssignID()
!135 = !DILocalVariable(name: "map", arg: 1, scope: !136, file: !2, line: 40, type: !139)
!136 = distinct !DISubprogram(name: "build", scope: !2, file: !2, line: 40, type: !137, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !140, keyInstructions: true)
!137 = !DISubroutineType(types: !138)
!138 = !{null, !139}
!139 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !128, size: 64)
!140 = !{!135, !141, !143, !145, !148, !149}
!141 = !DILocalVariable(name: "town", scope: !142, file: !2, line: 43, type: !30)
!142 = distinct !DILexicalBlock(scope: !136, file: !2, line: 43, column: 3)
!143 = !DILocalVariable(name: "i", scope: !144, file: !2, line: 47, type: !22)
!144 = distinct !DILexicalBlock(scope: !136, file: !2, line: 47, column: 3)
!145 = !DILocalVariable(name: "from", scope: !146, file: !2, line: 48, type: !30)
!146 = distinct !DILexicalBlock(scope: !147, file: !2, line: 47, column: 57)
!147 = distinct !DILexicalBlock(scope: !144, file: !2, line: 47, column: 3)
!148 = !DILocalVariable(name: "to", scope: !146, file: !2, line: 49, type: !30)
!149 = !DILocalVariable(name: "road", scope: !146, file: !2, line: 50, type: !40)
!150 = !DILocation(line: 0, scope: !136, inlinedAt: !151)
!151 = distinct !DILocation(line: 72, column: 3, scope: !123)
!152 = !DILocation(line: 41, column: 28, scope: !136, inlinedAt: !151)
!153 = !DILocation(line: 41, column: 39, scope: !136, inlinedAt: !151, atomGroup: 2, atomRank: 1)
!154 = !{!155, !120, i64 16}
!155 = !{!"Map", !156, i64 0, !158, i64 8, !120, i64 16, !120, i64 20, !157, i64 24}
!156 = !{!"p1 _ZTS4Town", !157, i64 0}
!157 = !{!"any pointer", !121, i64 0}
!158 = !{!"p1 _ZTS4Road", !157, i64 0}
!159 = distinct !DIAssignID()
!160 = !DILocation(line: 41, column: 16, scope: !136, inlinedAt: !151, atomGroup: 1, atomRank: 2)
!161 = !DILocation(line: 41, column: 14, scope: !136, inlinedAt: !151, atomGroup: 1, atomRank: 1)
!162 = !{!155, !156, i64 0}
!163 = distinct !DIAssignID()
!164 = !DILocation(line: 42, column: 16, scope: !136, inlinedAt: !151, atomGroup: 3, atomRank: 2)
!165 = !DILocation(line: 42, column: 8, scope: !136, inlinedAt: !151)
!166 = !DILocation(line: 42, column: 14, scope: !136, inlinedAt: !151, atomGroup: 3, atomRank: 1)
!167 = !{!155, !158, i64 8}
!168 = distinct !DIAssignID()
!169 = !DILocation(line: 0, scope: !142, inlinedAt: !151)
!170 = !DILocation(line: 43, column: 3, scope: !142, inlinedAt: !151)
!171 = !DILocation(line: 0, scope: !144, inlinedAt: !151)
!172 = !DILocation(line: 47, column: 3, scope: !144, inlinedAt: !151, atomGroup: 75, atomRank: 1)
!173 = !DILocation(line: 0, scope: !19, inlinedAt: !174)
!174 = distinct !DILocation(line: 44, column: 42, scope: !175, inlinedAt: !151)
!175 = distinct !DILexicalBlock(scope: !176, file: !2, line: 43, column: 68)
!176 = distinct !DILexicalBlock(scope: !142, file: !2, line: 43, column: 3)
!177 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !174)
!178 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !174, atomGroup: 1, atomRank: 2)
!179 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !174)
!180 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !174, atomGroup: 2, atomRank: 2)
!181 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !174)
!182 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !174, atomGroup: 3, atomRank: 2)
!183 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !174, atomGroup: 4, atomRank: 3)
!184 = !DILocation(line: 44, column: 42, scope: !175, inlinedAt: !151, atomGroup: 7, atomRank: 2)
!185 = !DILocation(line: 0, scope: !19, inlinedAt: !186)
!186 = distinct !DILocation(line: 44, column: 61, scope: !175, inlinedAt: !151)
!187 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !186)
!188 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !186, atomGroup: 1, atomRank: 2)
!189 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !186)
!190 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !186, atomGroup: 2, atomRank: 2)
!191 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !186)
!192 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !186, atomGroup: 3, atomRank: 2)
!193 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !186, atomGroup: 4, atomRank: 3)
!194 = !DILocation(line: 44, column: 61, scope: !175, inlinedAt: !151, atomGroup: 7, atomRank: 2)
!195 = !DILocation(line: 44, column: 13, scope: !175, inlinedAt: !151, atomGroup: 7, atomRank: 1)
!196 = !{!197, !197, i64 0}
!197 = !{!"p1 _ZTS3Map", !157, i64 0}
!198 = !{!199, !199, i64 0}
!199 = !{!"short", !121, i64 0}
!200 = !DILocation(line: 45, column: 21, scope: !175, inlinedAt: !151)
!201 = !DILocalVariable(name: "name", arg: 1, scope: !202, file: !2, line: 14, type: !205)
!202 = distinct !DISubprogram(name: "name_town", scope: !2, file: !2, line: 14, type: !203, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !206, keyInstructions: true)
!203 = !DISubroutineType(types: !204)
!204 = !{null, !205}
!205 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!206 = !{!201, !207}
!207 = !DILocalVariable(name: "syllables", scope: !208, file: !2, line: 15, type: !22)
!208 = distinct !DILexicalBlock(scope: !202, file: !2, line: 15, column: 3)
!209 = !DILocation(line: 0, scope: !202, inlinedAt: !210)
!210 = distinct !DILocation(line: 45, column: 5, scope: !175, inlinedAt: !151)
!211 = !DILocation(line: 0, scope: !19, inlinedAt: !212)
!212 = distinct !DILocation(line: 15, column: 33, scope: !208, inlinedAt: !210)
!213 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !212)
!214 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !212, atomGroup: 1, atomRank: 2)
!215 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !212)
!216 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !212, atomGroup: 2, atomRank: 2)
!217 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !212)
!218 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !212, atomGroup: 3, atomRank: 2)
!219 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !212, atomGroup: 4, atomRank: 3)
!220 = !DILocation(line: 11, column: 10, scope: !19, inlinedAt: !212, atomGroup: 4, atomRank: 2)
!221 = !DILocation(line: 15, column: 31, scope: !208, inlinedAt: !210, atomGroup: 1, atomRank: 2)
!222 = !DILocation(line: 0, scope: !208, inlinedAt: !210)
!223 = !DILocation(line: 15, column: 3, scope: !208, inlinedAt: !210, atomGroup: 25, atomRank: 1)
!224 = !DILocation(line: 0, scope: !19, inlinedAt: !225)
!225 = distinct !DILocation(line: 16, column: 30, scope: !226, inlinedAt: !210)
!226 = distinct !DILexicalBlock(scope: !227, file: !2, line: 15, column: 77)
!227 = distinct !DILexicalBlock(scope: !208, file: !2, line: 15, column: 3)
!228 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !225)
!229 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !225, atomGroup: 1, atomRank: 2)
!230 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !225)
!231 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !225, atomGroup: 2, atomRank: 2)
!232 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !225)
!233 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !225, atomGroup: 3, atomRank: 2)
!234 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !225, atomGroup: 4, atomRank: 3)
!235 = !DILocation(line: 16, column: 15, scope: !226, inlinedAt: !210)
!236 = !DILocation(line: 16, column: 15, scope: !226, inlinedAt: !210, atomGroup: 4, atomRank: 2)
!237 = !{!121, !121, i64 0}
!238 = !DILocation(line: 16, column: 10, scope: !226, inlinedAt: !210, atomGroup: 5, atomRank: 2)
!239 = !DILocation(line: 16, column: 13, scope: !226, inlinedAt: !210, atomGroup: 4, atomRank: 1)
!240 = !DILocation(line: 0, scope: !19, inlinedAt: !241)
!241 = distinct !DILocation(line: 17, column: 23, scope: !226, inlinedAt: !210)
!242 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !241)
!243 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !241, atomGroup: 1, atomRank: 2)
!244 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !241)
!245 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !241, atomGroup: 2, atomRank: 2)
!246 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !241)
!247 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !241, atomGroup: 3, atomRank: 2)
!248 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !241, atomGroup: 4, atomRank: 3)
!249 = !DILocation(line: 17, column: 15, scope: !226, inlinedAt: !210)
!250 = !DILocation(line: 17, column: 15, scope: !226, inlinedAt: !210, atomGroup: 6, atomRank: 2)
!251 = !DILocation(line: 17, column: 10, scope: !226, inlinedAt: !210, atomGroup: 7, atomRank: 2)
!252 = !DILocation(line: 17, column: 13, scope: !226, inlinedAt: !210, atomGroup: 6, atomRank: 1)
!253 = !DILocation(line: 15, column: 73, scope: !227, inlinedAt: !210, atomGroup: 8, atomRank: 2)
!254 = !DILocation(line: 15, column: 59, scope: !227, inlinedAt: !210, atomGroup: 2, atomRank: 1)
!255 = !DILocation(line: 15, column: 3, scope: !208, inlinedAt: !210, atomGroup: 3, atomRank: 1)
!256 = distinct !{!256, !257, !258, !259}
!257 = !DILocation(line: 15, column: 3, scope: !208, inlinedAt: !210)
!258 = !DILocation(line: 18, column: 3, scope: !208, inlinedAt: !210)
!259 = !{!"llvm.loop.mustprogress"}
!260 = !DILocation(line: 43, column: 64, scope: !176, inlinedAt: !151, atomGroup: 8, atomRank: 2)
!261 = !DILocation(line: 43, column: 45, scope: !176, inlinedAt: !151)
!262 = !DILocation(line: 43, column: 51, scope: !176, inlinedAt: !151)
!263 = !DILocation(line: 43, column: 38, scope: !176, inlinedAt: !151, atomGroup: 5, atomRank: 1)
!264 = !DILocation(line: 43, column: 3, scope: !142, inlinedAt: !151, atomGroup: 6, atomRank: 1)
!265 = distinct !{!265, !170, !266, !259}
!266 = !DILocation(line: 46, column: 3, scope: !142, inlinedAt: !151)
!267 = !DILocation(line: 48, column: 24, scope: !146, inlinedAt: !151)
!268 = !DILocation(line: 48, column: 32, scope: !146, inlinedAt: !151)
!269 = !DILocation(line: 48, column: 19, scope: !146, inlinedAt: !151)
!270 = !DILocation(line: 48, column: 19, scope: !146, inlinedAt: !151, atomGroup: 13, atomRank: 2)
!271 = !DILocation(line: 0, scope: !146, inlinedAt: !151)
!272 = !DILocation(line: 49, column: 30, scope: !146, inlinedAt: !151, atomGroup: 15, atomRank: 2)
!273 = !DILocation(line: 49, column: 28, scope: !146, inlinedAt: !151, atomGroup: 15, atomRank: 1)
!274 = !DILocation(line: 49, column: 43, scope: !146, inlinedAt: !151)
!275 = !DILocation(line: 49, column: 48, scope: !146, inlinedAt: !151)
!276 = !DILocation(line: 49, column: 28, scope: !146, inlinedAt: !151)
!277 = !DILocation(line: 0, scope: !19, inlinedAt: !278)
!278 = distinct !DILocation(line: 49, column: 58, scope: !146, inlinedAt: !151)
!279 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !278)
!280 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !278, atomGroup: 1, atomRank: 2)
!281 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !278)
!282 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !278, atomGroup: 2, atomRank: 2)
!283 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !278)
!284 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !278, atomGroup: 3, atomRank: 2)
!285 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !278, atomGroup: 4, atomRank: 3)
!286 = !DILocation(line: 11, column: 10, scope: !19, inlinedAt: !278, atomGroup: 4, atomRank: 2)
!287 = !DILocation(line: 47, column: 53, scope: !147, inlinedAt: !151, atomGroup: 20, atomRank: 2)
!288 = !DILocation(line: 49, column: 17, scope: !146, inlinedAt: !151)
!289 = !DILocation(line: 49, column: 17, scope: !146, inlinedAt: !151, atomGroup: 14, atomRank: 2)
!290 = !DILocation(line: 50, column: 24, scope: !146, inlinedAt: !151)
!291 = !DILocation(line: 50, column: 45, scope: !146, inlinedAt: !151)
!292 = !{!155, !120, i64 20}
!293 = !DILocation(line: 50, column: 45, scope: !146, inlinedAt: !151, atomGroup: 17, atomRank: 2)
!294 = !DILocation(line: 50, column: 45, scope: !146, inlinedAt: !151, atomGroup: 17, atomRank: 1)
!295 = distinct !DIAssignID()
!296 = !DILocation(line: 50, column: 19, scope: !146, inlinedAt: !151)
!297 = !DILocation(line: 50, column: 19, scope: !146, inlinedAt: !151, atomGroup: 16, atomRank: 2)
!298 = !DILocation(line: 51, column: 36, scope: !146, inlinedAt: !151)
!299 = !DILocation(line: 51, column: 36, scope: !146, inlinedAt: !151, atomGroup: 18, atomRank: 2)
!300 = !{!301, !158, i64 8}
!301 = !{!"Town", !197, i64 0, !158, i64 8, !156, i64 16, !156, i64 24, !302, i64 32, !303, i64 40, !120, i64 48, !121, i64 52}
!302 = !{!"", !199, i64 0, !199, i64 2}
!303 = !{!"long", !121, i64 0}
!304 = !DILocalVariable(name: "a", arg: 1, scope: !305, file: !2, line: 21, type: !308)
!305 = distinct !DISubprogram(name: "gap", scope: !2, file: !2, line: 21, type: !306, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !310, keyInstructions: true)
!306 = !DISubroutineType(types: !307)
!307 = !{!70, !308, !308}
!308 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !309, size: 64)
!309 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !31)
!310 = !{!304, !311, !312, !313, !314, !315}
!311 = !DILocalVariable(name: "b", arg: 2, scope: !305, file: !2, line: 21, type: !308)
!312 = !DILocalVariable(name: "x", scope: !305, file: !2, line: 22, type: !70)
!313 = !DILocalVariable(name: "y", scope: !305, file: !2, line: 22, type: !70)
!314 = !DILocalVariable(name: "root", scope: !305, file: !2, line: 22, type: !70)
!315 = !DILocalVariable(name: "step", scope: !316, file: !2, line: 23, type: !70)
!316 = distinct !DILexicalBlock(scope: !305, file: !2, line: 23, column: 3)
!317 = !DILocation(line: 0, scope: !305, inlinedAt: !318)
!318 = distinct !DILocation(line: 51, column: 43, scope: !146, inlinedAt: !151)
!319 = !DILocation(line: 22, column: 14, scope: !305, inlinedAt: !318)
!320 = !DILocation(line: 22, column: 20, scope: !305, inlinedAt: !318)
!321 = !{!301, !199, i64 32}
!322 = !DILocation(line: 22, column: 11, scope: !305, inlinedAt: !318)
!323 = !DILocation(line: 22, column: 27, scope: !305, inlinedAt: !318)
!324 = !DILocation(line: 22, column: 33, scope: !305, inlinedAt: !318)
!325 = !DILocation(line: 22, column: 24, scope: !305, inlinedAt: !318)
!326 = !DILocation(line: 22, column: 22, scope: !305, inlinedAt: !318, atomGroup: 1, atomRank: 2)
!327 = !DILocation(line: 22, column: 49, scope: !305, inlinedAt: !318)
!328 = !{!301, !199, i64 34}
!329 = !DILocation(line: 22, column: 40, scope: !305, inlinedAt: !318)
!330 = !DILocation(line: 22, column: 62, scope: !305, inlinedAt: !318)
!331 = !DILocation(line: 22, column: 53, scope: !305, inlinedAt: !318)
!332 = !DILocation(line: 22, column: 51, scope: !305, inlinedAt: !318, atomGroup: 2, atomRank: 2)
!333 = !DILocation(line: 0, scope: !316, inlinedAt: !318)
!334 = !DILocation(line: 23, column: 72, scope: !335, inlinedAt: !318)
!335 = distinct !DILexicalBlock(scope: !316, file: !2, line: 23, column: 3)
!336 = !DILocation(line: 23, column: 54, scope: !335, inlinedAt: !318)
!337 = !DILocation(line: 23, column: 80, scope: !335, inlinedAt: !318)
!338 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 7, atomRank: 2)
!339 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 28, atomRank: 2)
!340 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 32, atomRank: 2)
!341 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 36, atomRank: 2)
!342 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 40, atomRank: 2)
!343 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 44, atomRank: 2)
!344 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 48, atomRank: 2)
!345 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 52, atomRank: 2)
!346 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 56, atomRank: 2)
!347 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 60, atomRank: 2)
!348 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 64, atomRank: 2)
!349 = !DILocation(line: 23, column: 84, scope: !335, inlinedAt: !318, atomGroup: 68, atomRank: 2)
!350 = !DILocation(line: 0, scope: !19, inlinedAt: !351)
!351 = distinct !DILocation(line: 51, column: 58, scope: !146, inlinedAt: !151)
!352 = !DILocation(line: 8, column: 18, scope: !19, inlinedAt: !351)
!353 = !DILocation(line: 8, column: 9, scope: !19, inlinedAt: !351, atomGroup: 1, atomRank: 2)
!354 = !DILocation(line: 9, column: 18, scope: !19, inlinedAt: !351)
!355 = !DILocation(line: 9, column: 9, scope: !19, inlinedAt: !351, atomGroup: 2, atomRank: 2)
!356 = !DILocation(line: 10, column: 18, scope: !19, inlinedAt: !351)
!357 = !DILocation(line: 10, column: 9, scope: !19, inlinedAt: !351, atomGroup: 3, atomRank: 2)
!358 = !DILocation(line: 11, column: 16, scope: !19, inlinedAt: !351, atomGroup: 4, atomRank: 3)
!359 = !DILocation(line: 11, column: 10, scope: !19, inlinedAt: !351, atomGroup: 4, atomRank: 2)
!360 = !DILocation(line: 51, column: 13, scope: !146, inlinedAt: !151, atomGroup: 18, atomRank: 1)
!361 = !{!156, !156, i64 0}
!362 = !{!158, !158, i64 0}
!363 = !DILocation(line: 52, column: 17, scope: !146, inlinedAt: !151, atomGroup: 19, atomRank: 1)
!364 = !DILocation(line: 47, column: 26, scope: !147, inlinedAt: !151, atomGroup: 11, atomRank: 1)
!365 = !DILocation(line: 47, column: 3, scope: !144, inlinedAt: !151, atomGroup: 12, atomRank: 1)
!366 = distinct !{!366, !367, !368, !259}
!367 = !DILocation(line: 47, column: 3, scope: !144, inlinedAt: !151)
!368 = !DILocation(line: 53, column: 3, scope: !144, inlinedAt: !151)
!369 = !DILocation(line: 0, scope: !19, inlinedAt: !370)
!370 = distinct !DILocation(line: 0, scope: !146, inlinedAt: !151)
!371 = !{!303, !303, i64 0}
!372 = !DILocalVariable(name: "map", arg: 1, scope: !373, file: !2, line: 56, type: !139)
!373 = distinct !DISubprogram(name: "report", scope: !2, file: !2, line: 56, type: !374, scopeLine: 56, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !378, keyInstructions: true)
!374 = !DISubroutineType(types: !375)
!375 = !{null, !139, !376, !45}
!376 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !377, size: 64)
!377 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!378 = !{!372, !379, !380, !381, !382, !384, !386}
!379 = !DILocalVariable(name: "unit", arg: 2, scope: !373, file: !2, line: 56, type: !376)
!380 = !DILocalVariable(name: "cost", arg: 3, scope: !373, file: !2, line: 56, type: !45)
!381 = !DILocalVariable(name: "farthest", scope: !373, file: !2, line: 59, type: !308)
!382 = !DILocalVariable(name: "sum", scope: !373, file: !2, line: 60, type: !383)
!383 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!384 = !DILocalVariable(name: "town", scope: !385, file: !2, line: 61, type: !308)
!385 = distinct !DILexicalBlock(scope: !373, file: !2, line: 61, column: 3)
!386 = !DILocalVariable(name: "town", scope: !387, file: !2, line: 66, type: !308)
!387 = distinct !DILexicalBlock(scope: !373, file: !2, line: 66, column: 3)
!388 = !DILocation(line: 0, scope: !373, inlinedAt: !389)
!389 = distinct !DILocation(line: 73, column: 3, scope: !123)
!390 = !DILocation(line: 57, column: 8, scope: !373, inlinedAt: !389)
!391 = !DILocation(line: 57, column: 13, scope: !373, inlinedAt: !389, atomGroup: 1, atomRank: 1)
!392 = !{!155, !157, i64 24}
!393 = distinct !DIAssignID()
!394 = !DILocation(line: 58, column: 20, scope: !373, inlinedAt: !389)
!395 = !DILocation(line: 58, column: 3, scope: !373, inlinedAt: !389)
!396 = !DILocation(line: 59, column: 31, scope: !373, inlinedAt: !389, atomGroup: 2, atomRank: 2)
!397 = !DILocation(line: 0, scope: !385, inlinedAt: !389)
!398 = !DILocation(line: 61, column: 44, scope: !399, inlinedAt: !389, atomGroup: 76, atomRank: 1)
!399 = distinct !DILexicalBlock(scope: !385, file: !2, line: 61, column: 3)
!400 = !DILocation(line: 61, column: 3, scope: !385, inlinedAt: !389, atomGroup: 77, atomRank: 1)
!401 = !DILocation(line: 65, column: 43, scope: !373, inlinedAt: !389)
!402 = !DILocation(line: 65, column: 41, scope: !373, inlinedAt: !389)
!403 = !DILocation(line: 65, column: 76, scope: !373, inlinedAt: !389)
!404 = !{!301, !303, i64 40}
!405 = !DILocation(line: 65, column: 3, scope: !373, inlinedAt: !389)
!406 = !DILocation(line: 0, scope: !387, inlinedAt: !389)
!407 = !DILocation(line: 66, column: 3, scope: !387, inlinedAt: !389)
!408 = !DILocation(line: 62, column: 18, scope: !409, inlinedAt: !389)
!409 = distinct !DILexicalBlock(scope: !399, file: !2, line: 61, column: 84)
!410 = !DILocation(line: 62, column: 12, scope: !409, inlinedAt: !389)
!411 = !DILocation(line: 62, column: 9, scope: !409, inlinedAt: !389, atomGroup: 7, atomRank: 2)
!412 = !DILocation(line: 63, column: 36, scope: !413, inlinedAt: !389)
!413 = distinct !DILexicalBlock(scope: !409, file: !2, line: 63, column: 9)
!414 = !DILocation(line: 63, column: 24, scope: !413, inlinedAt: !389, atomGroup: 8, atomRank: 2)
!415 = !DILocation(line: 63, column: 24, scope: !413, inlinedAt: !389, atomGroup: 8, atomRank: 1)
!416 = !DILocation(line: 61, column: 80, scope: !399, inlinedAt: !389, atomGroup: 10, atomRank: 2)
!417 = !DILocation(line: 61, column: 44, scope: !399, inlinedAt: !389, atomGroup: 5, atomRank: 1)
!418 = !DILocation(line: 61, column: 3, scope: !385, inlinedAt: !389, atomGroup: 6, atomRank: 1)
!419 = distinct !{!419, !420, !421, !259}
!420 = !DILocation(line: 61, column: 3, scope: !385, inlinedAt: !389)
!421 = !DILocation(line: 64, column: 3, scope: !385, inlinedAt: !389)
!422 = !DILocation(line: 66, column: 86, scope: !423, inlinedAt: !389)
!423 = distinct !DILexicalBlock(scope: !387, file: !2, line: 66, column: 3)
!424 = !DILocation(line: 66, column: 66, scope: !423, inlinedAt: !389)
!425 = !DILocation(line: 66, column: 56, scope: !423, inlinedAt: !389)
!426 = !DILocation(line: 66, column: 56, scope: !423, inlinedAt: !389, atomGroup: 15, atomRank: 2)
!427 = !{!301, !156, i64 16}
!428 = !DILocation(line: 66, column: 3, scope: !387, inlinedAt: !389, atomGroup: 13, atomRank: 1)
!429 = !DILocation(line: 66, column: 3, scope: !387, inlinedAt: !389, atomGroup: 14, atomRank: 1)
!430 = distinct !{!430, !407, !431, !259}
!431 = !DILocation(line: 66, column: 90, scope: !387, inlinedAt: !389)
!432 = !DILocation(line: 67, column: 3, scope: !373, inlinedAt: !389)
!433 = !DILocation(line: 0, scope: !373, inlinedAt: !434)
!434 = distinct !DILocation(line: 74, column: 3, scope: !123)
!435 = !DILocation(line: 57, column: 13, scope: !373, inlinedAt: !434, atomGroup: 1, atomRank: 1)
!436 = distinct !DIAssignID()
!437 = !DILocation(line: 58, column: 20, scope: !373, inlinedAt: !434)
!438 = !DILocation(line: 58, column: 3, scope: !373, inlinedAt: !434)
!439 = !DILocation(line: 59, column: 31, scope: !373, inlinedAt: !434, atomGroup: 2, atomRank: 2)
!440 = !DILocation(line: 0, scope: !385, inlinedAt: !434)
!441 = !DILocation(line: 61, column: 44, scope: !399, inlinedAt: !434, atomGroup: 76, atomRank: 1)
!442 = !DILocation(line: 61, column: 3, scope: !385, inlinedAt: !434, atomGroup: 77, atomRank: 1)
!443 = !DILocation(line: 65, column: 43, scope: !373, inlinedAt: !434)
!444 = !DILocation(line: 65, column: 41, scope: !373, inlinedAt: !434)
!445 = !DILocation(line: 65, column: 76, scope: !373, inlinedAt: !434)
!446 = !DILocation(line: 65, column: 3, scope: !373, inlinedAt: !434)
!447 = !DILocation(line: 0, scope: !387, inlinedAt: !434)
!448 = !DILocation(line: 66, column: 3, scope: !387, inlinedAt: !434)
!449 = !DILocation(line: 62, column: 18, scope: !409, inlinedAt: !434)
!450 = !DILocation(line: 62, column: 12, scope: !409, inlinedAt: !434)
!451 = !DILocation(line: 62, column: 9, scope: !409, inlinedAt: !434, atomGroup: 7, atomRank: 2)
!452 = !DILocation(line: 63, column: 36, scope: !413, inlinedAt: !434)
!453 = !DILocation(line: 63, column: 24, scope: !413, inlinedAt: !434, atomGroup: 8, atomRank: 2)
!454 = !DILocation(line: 63, column: 24, scope: !413, inlinedAt: !434, atomGroup: 8, atomRank: 1)
!455 = !DILocation(line: 61, column: 80, scope: !399, inlinedAt: !434, atomGroup: 10, atomRank: 2)
!456 = !DILocation(line: 61, column: 44, scope: !399, inlinedAt: !434, atomGroup: 5, atomRank: 1)
!457 = !DILocation(line: 61, column: 3, scope: !385, inlinedAt: !434, atomGroup: 6, atomRank: 1)
!458 = distinct !{!458, !459, !460, !259}
!459 = !DILocation(line: 61, column: 3, scope: !385, inlinedAt: !434)
!460 = !DILocation(line: 64, column: 3, scope: !385, inlinedAt: !434)
!461 = !DILocation(line: 66, column: 86, scope: !423, inlinedAt: !434)
!462 = !DILocation(line: 66, column: 66, scope: !423, inlinedAt: !434)
!463 = !DILocation(line: 66, column: 56, scope: !423, inlinedAt: !434)
!464 = !DILocation(line: 66, column: 56, scope: !423, inlinedAt: !434, atomGroup: 15, atomRank: 2)
!465 = !DILocation(line: 66, column: 3, scope: !387, inlinedAt: !434, atomGroup: 13, atomRank: 1)
!466 = !DILocation(line: 66, column: 3, scope: !387, inlinedAt: !434, atomGroup: 14, atomRank: 1)
!467 = distinct !{!467, !448, !468, !259}
!468 = !DILocation(line: 66, column: 90, scope: !387, inlinedAt: !434)
!469 = !DILocation(line: 67, column: 3, scope: !373, inlinedAt: !434)
!470 = !DILocation(line: 75, column: 46, scope: !123)
!471 = !DILocation(line: 75, column: 87, scope: !123)
!472 = !DILocation(line: 75, column: 70, scope: !123)
!473 = !DILocation(line: 75, column: 3, scope: !123)
!474 = !DILocation(line: 76, column: 12, scope: !123)
!475 = !DILocation(line: 76, column: 3, scope: !123)
!476 = !DILocation(line: 77, column: 12, scope: !123)
!477 = !DILocation(line: 77, column: 3, scope: !123)
!478 = !DILocation(line: 79, column: 1, scope: !123)
!479 = !DILocation(line: 78, column: 3, scope: !123, atomGroup: 3, atomRank: 1)
!480 = distinct !DISubprogram(name: "by_length", scope: !2, file: !2, line: 27, type: !46, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !481, keyInstructions: true)
!481 = !{!482}
!482 = !DILocalVariable(name: "road", arg: 1, scope: !480, file: !2, line: 27, type: !49)
!483 = !DILocation(line: 0, scope: !480)
!484 = !DILocation(line: 27, column: 56, scope: !480)
!485 = !DILocation(line: 27, column: 56, scope: !480, atomGroup: 1, atomRank: 3)
!486 = !{!487, !120, i64 24}
!487 = !{!"Road", !156, i64 0, !156, i64 8, !158, i64 16, !120, i64 24, !120, i64 28}
!488 = !DILocation(line: 27, column: 50, scope: !480, atomGroup: 1, atomRank: 2)
!489 = !DILocation(line: 27, column: 43, scope: !480, atomGroup: 1, atomRank: 1)
!490 = distinct !DISubprogram(name: "by_minutes", scope: !2, file: !2, line: 29, type: !46, scopeLine: 29, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !23, retainedNodes: !491, keyInstructions: true)
!491 = !{!492}
!492 = !DILocalVariable(name: "road", arg: 1, scope: !490, file: !2, line: 29, type: !49)
!493 = !DILocation(line: 0, scope: !490)
!494 = !DILocation(line: 30, column: 17, scope: !490)
!495 = !DILocation(line: 30, column: 17, scope: !490, atomGroup: 1, atomRank: 2)
!496 = !{!487, !120, i64 28}
!497 = !DILocation(line: 30, column: 3, scope: !490, atomGroup: 1, atomRank: 1)
!498 = !DILocation(line: 31, column: 27, scope: !499)
!499 = distinct !DILexicalBlock(scope: !490, file: !2, line: 30, column: 23)
!500 = !DILocation(line: 31, column: 34, scope: !499, atomGroup: 2, atomRank: 3)
!501 = !DILocation(line: 31, column: 21, scope: !499, atomGroup: 2, atomRank: 2)
!502 = !DILocation(line: 31, column: 14, scope: !499, atomGroup: 2, atomRank: 1)
!503 = !DILocation(line: 32, column: 29, scope: !499)
!504 = !DILocation(line: 32, column: 36, scope: !499)
!505 = !DILocation(line: 32, column: 40, scope: !499, atomGroup: 3, atomRank: 3)
!506 = !DILocation(line: 32, column: 23, scope: !499, atomGroup: 3, atomRank: 2)
!507 = !DILocation(line: 32, column: 16, scope: !499, atomGroup: 3, atomRank: 1)
!508 = !DILocation(line: 33, column: 30, scope: !499)
!509 = !DILocation(line: 33, column: 37, scope: !499)
!510 = !DILocation(line: 33, column: 41, scope: !499, atomGroup: 4, atomRank: 3)
!511 = !DILocation(line: 33, column: 24, scope: !499, atomGroup: 4, atomRank: 2)
!512 = !DILocation(line: 33, column: 17, scope: !499, atomGroup: 4, atomRank: 1)
!513 = !DILocation(line: 34, column: 28, scope: !499)
!514 = !DILocation(line: 34, column: 22, scope: !499)
!515 = !DILocation(line: 34, column: 41, scope: !499, atomGroup: 5, atomRank: 3)
!516 = !DILocation(line: 34, column: 22, scope: !499, atomGroup: 5, atomRank: 2)
!517 = !DILocation(line: 34, column: 15, scope: !499, atomGroup: 5, atomRank: 1)
!518 = !DILocation(line: 35, column: 29, scope: !499)
!519 = !DILocation(line: 35, column: 51, scope: !499)
!520 = !DILocation(line: 35, column: 36, scope: !499, atomGroup: 6, atomRank: 3)
!521 = !DILocation(line: 35, column: 23, scope: !499, atomGroup: 6, atomRank: 2)
!522 = !DILocation(line: 35, column: 16, scope: !499, atomGroup: 6, atomRank: 1)
!523 = !DILocation(line: 38, column: 1, scope: !490, atomGroup: 8, atomRank: 1)
!524 = !DISubprogram(name: "printf", scope: !26, file: !26, line: 33, type: !525, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!525 = !DISubroutineType(types: !526)
!526 = !{!70, !376, null}
!527 = !DISubprogram(name: "shortest_network", scope: !26, file: !26, line: 36, type: !528, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!528 = !DISubroutineType(types: !529)
!529 = !{!48, !139}
!530 = !DISubprogram(name: "count_within", scope: !26, file: !26, line: 37, type: !531, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!531 = !DISubroutineType(types: !532)
!532 = !{!22, !308, !70}
!533 = !DISubprogram(name: "free", scope: !26, file: !26, line: 32, type: !534, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!534 = !DISubroutineType(types: !535)
!535 = !{null, !536}
!536 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!537 = !DISubprogram(name: "calloc", scope: !26, file: !26, line: 31, type: !538, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!538 = !DISubroutineType(types: !539)
!539 = !{!536, !110, !110}
!540 = !DISubprogram(name: "find_routes", scope: !26, file: !26, line: 35, type: !541, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!541 = !DISubroutineType(types: !542)
!542 = !{null, !30}
